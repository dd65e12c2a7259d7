"""What `gos arena` and `gos exam` show."""
