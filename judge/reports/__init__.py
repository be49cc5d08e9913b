"""Results as text, for teachers and for students. Starts no process."""
