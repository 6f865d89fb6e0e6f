"""Bots that run outside this process, and are named as on the command line."""
