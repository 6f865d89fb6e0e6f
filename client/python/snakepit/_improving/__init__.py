"""From a loss to a better bot: mistakes, suites of tests, and tuning."""
