"""What is stored, as typed documents. Their JSON is format 1, which every release must open."""
