"""Is it working? The statistics of `footpath report`, and the sections (`on_…`) that put them into words."""
