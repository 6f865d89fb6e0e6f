"""Child processes: the private server, and forks of this process."""
