"""What one source file imports, exports and reads."""
