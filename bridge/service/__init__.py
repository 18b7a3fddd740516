"""The query service: live answers for the wiki, as `docs/protocol-service.md` describes them."""
