"""The one path from a file to cells of text and to numbers, which every reader shares."""
