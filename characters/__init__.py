"""Character sheets and their creation."""
