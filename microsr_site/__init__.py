"""Settings, URLs, the server, the `microsr` command, and whole-campaign archives."""
