"""What acts add to the read models, and the test of fair dice."""
