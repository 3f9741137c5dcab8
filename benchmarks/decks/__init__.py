"""Other countries' letters, giant faces, and decks that are learnt from one photo a card."""
