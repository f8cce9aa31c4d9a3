"""What every other package stands on: phrases, errors, file names, reading and writing files."""
