"""Is it working? Replays and tuning. Nothing here touches a database, network, file or clock."""
