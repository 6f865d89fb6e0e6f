"""Contests: the calls on one, the play of an entry, and what standings hold."""
