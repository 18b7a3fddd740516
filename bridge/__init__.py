"""The running sidecar: wiki client, store, jobs and command line."""
