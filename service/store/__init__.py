"""All SQL, with the migrations."""
