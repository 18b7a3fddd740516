"""Mail archives and Stack Exchange dumps in, threads of inert wikitext out."""
