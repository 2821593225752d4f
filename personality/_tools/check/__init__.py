"""Rules that find what is doubtful in a persona or an agent."""
