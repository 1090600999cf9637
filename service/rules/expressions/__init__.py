"""Dice expressions, such as `4d6kh3+2`: reading them, rolling them, and what they may come to."""
