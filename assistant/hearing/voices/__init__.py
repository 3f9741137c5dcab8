"""Who is speaking. Nothing here is ever saved."""
