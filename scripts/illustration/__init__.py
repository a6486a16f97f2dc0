"""What scripts/pictures.py draws, and how."""
