"""The GM’s own creatures, their import and export, and prepared encounters."""
