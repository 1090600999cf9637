"""A table that plays itself: the sample campaign, and the games that the property tests run on."""
