"""What the commands and the API do, from start to finish. Prints nothing."""
