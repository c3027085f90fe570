"""MediaPipe's weights, fetched and verified, and the small networks that we train."""
