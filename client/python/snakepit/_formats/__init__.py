"""Turns messages into Python values, and reads and writes files, by proto/file_layouts.txt."""
