"""What the guard costs good replies: a file of chats, replayed through `Turn`."""
