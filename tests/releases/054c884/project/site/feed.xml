<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>https://acme.example/errors/</id>
<title>Acme errors</title>
<subtitle>Recently changed errors</subtitle>
<author><name>Acme errors</name></author>
<link href="https://acme.example/errors/"/>
<link rel="self" href="https://acme.example/errors/feed.xml"/>
<updated>2026-01-05T10:00:00Z</updated>
<entry>
<id>https://acme.example/errors/#7d517f0bca97cb1c</id>
<title>the limit must be at least 1, got {limit} · acme/queue</title>
<link href="https://acme.example/errors/acme/queue/the-limit-must-be-at-least-1-got-limit/"/>
<updated>2026-01-05T10:00:00Z</updated>
<summary>the limit must be at least 1, got {limit}</summary>
</entry>
<entry>
<id>https://acme.example/errors/#a81c2a221d21e700</id>
<title>the queue is closed and takes no more items · acme/queue</title>
<link href="https://acme.example/errors/acme/queue/the-queue-is-closed-and-takes-no-more-items/"/>
<updated>2026-01-05T10:00:00Z</updated>
<summary>the queue is closed and takes no more items</summary>
</entry>
<entry>
<id>https://acme.example/errors/#aca3e8f8b6b6bd60</id>
<title>peeking is not supported on a shared queue · acme/queue</title>
<link href="https://acme.example/errors/acme/queue/peeking-is-not-supported-on-a-shared-queue/"/>
<updated>2026-01-05T10:00:00Z</updated>
<summary>peeking is not supported on a shared queue</summary>
</entry>
<entry>
<id>https://acme.example/errors/#cc21ce06c17731d6</id>
<title>cannot add an item, the queue holds {queue.limit} items… · acme/queue</title>
<link href="https://acme.example/errors/acme/queue/cannot-add-an-item-the-queue-holds-queue-limit/"/>
<updated>2026-01-05T10:00:00Z</updated>
<summary>cannot add an item, the queue holds {queue.limit} items already</summary>
</entry>
</feed>
