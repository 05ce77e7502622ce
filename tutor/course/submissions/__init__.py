"""From the files that students send to answers, each credited to a student."""
