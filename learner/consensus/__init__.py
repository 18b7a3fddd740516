"""What a group collectively knows, from answers for which there is no key."""
