"""What runs in this process, on the native module."""
