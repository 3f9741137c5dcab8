"""The large-print board, the phones, and the small servers that they are reached through."""
