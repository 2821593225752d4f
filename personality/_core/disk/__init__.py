"""All that touches the user's files and folders."""
