"""Models in, ranked lists out. Nothing here touches a database, network, file or clock."""
