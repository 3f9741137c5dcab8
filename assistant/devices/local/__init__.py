"""This computer's microphone, speakers and camera, with all their recovery."""
