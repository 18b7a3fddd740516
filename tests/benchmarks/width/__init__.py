"""Times every page, API module and command on wikis of several sizes, and checks their queries on MariaDB."""
