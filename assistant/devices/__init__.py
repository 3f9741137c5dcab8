"""Everything that sound, pictures and keys come from or go to."""
