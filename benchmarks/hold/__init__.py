"""What `hold` costs: billed input, CPU and memory."""
