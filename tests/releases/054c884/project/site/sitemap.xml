<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://acme.example/errors/</loc></url>
<url><loc>https://acme.example/errors/about/</loc></url>
<url><loc>https://acme.example/errors/acme/broker/</loc></url>
<url><loc>https://acme.example/errors/acme/queue/</loc></url>
<url><loc>https://acme.example/errors/acme/queue/by/release/</loc></url>
<url><loc>https://acme.example/errors/info/</loc></url>
<url><loc>https://acme.example/errors/info/out-of-range/</loc></url>
<url><loc>https://acme.example/errors/info/unsupported/</loc></url>
<url><loc>https://acme.example/errors/info/used-after-close/</loc></url>
<url><loc>https://acme.example/errors/acme/broker/br101/</loc></url>
<url><loc>https://acme.example/errors/acme/broker/br102/</loc></url>
<url><loc>https://acme.example/errors/acme/queue/the-queue-is-closed-and-takes-no-more-items/</loc><lastmod>2026-01-05</lastmod></url>
<url><loc>https://acme.example/errors/acme/queue/cannot-add-an-item-the-queue-holds-queue-limit/</loc><lastmod>2026-01-05</lastmod></url>
<url><loc>https://acme.example/errors/acme/queue/peeking-is-not-supported-on-a-shared-queue/</loc><lastmod>2026-01-05</lastmod></url>
<url><loc>https://acme.example/errors/acme/queue/the-limit-must-be-at-least-1-got-limit/</loc><lastmod>2026-01-05</lastmod></url>
</urlset>
