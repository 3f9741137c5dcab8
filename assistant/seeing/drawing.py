"""Marks a picture with what was read in it."""

from collections.abc import Sequence

import cv2

from assistant.seeing.cards import Card, Image, complete_ranks

# Yellow and blue stay distinct for colour-blind eyes.
CARD_COLOUR, BOOK_COLOUR = (0, 220, 255), (255, 190, 90)
# Marks grow with the picture, from their natural size at this many pixels.
NATURAL_SIDE = 1100


def marked_up(image: Image, cards: Sequence[Card]) -> Image:
    """A copy with each card's index boxed and labelled, and the cards of a complete book in another colour."""
    marked, books = image.copy(), complete_ranks(cards)
    zoom = max(0.7, max(image.shape[:2]) / NATURAL_SIDE)
    font, size, line = cv2.FONT_HERSHEY_SIMPLEX, 0.55 * zoom, max(1, round(1.4 * zoom))
    for card in cards:
        colour, label = BOOK_COLOUR if card.rank in books else CARD_COLOUR, card.rank + (card.suit or "")[:1]
        left, top, right, bottom = card.box
        (width, height), descent = cv2.getTextSize(label, font, size, line)
        foot = max(top, height + descent)
        cv2.rectangle(marked, (left, top), (right, bottom), colour, line + 1)
        cv2.rectangle(marked, (left, foot - height - descent), (left + width, foot), colour, cv2.FILLED)
        cv2.putText(marked, label, (left, foot - descent), font, size, (0, 0, 0), line, cv2.LINE_AA)
    return marked
