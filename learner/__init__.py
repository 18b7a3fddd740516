"""Records in, models out. Nothing here touches a database, network, file or clock."""
