<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>https://acme.example/errors/</id>
<title>Error reference</title>
<subtitle>Recently changed errors</subtitle>
<author><name>Error reference</name></author>
<link href="https://acme.example/errors/"/>
<link rel="self" href="https://acme.example/errors/feed.xml"/>
<updated>2026-09-12T00:00:00Z</updated>
<entry>
<id>https://acme.example/errors/#03900078351eb420</id>
<title>E_REFUSED: connection to %s refused · acme/net</title>
<link href="https://acme.example/errors/acme/net/e-refused/"/>
<updated>2026-09-12T00:00:00Z</updated>
<summary>Nothing listens at that address.</summary>
</entry>
</feed>
