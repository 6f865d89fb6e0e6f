"""Battles: their rules, runs, results and files."""
