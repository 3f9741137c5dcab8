"""The camera, the card reader and the book tracker."""
