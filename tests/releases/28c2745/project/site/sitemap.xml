<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://acme.example/errors/</loc></url>
<url><loc>https://acme.example/errors/acme/net/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/</loc></url>
<url><loc>https://acme.example/errors/your-name/your-library/</loc></url>
<url><loc>https://acme.example/errors/info/</loc></url>
<url><loc>https://acme.example/errors/info/connection-failure/</loc></url>
<url><loc>https://acme.example/errors/acme/net/too-many-redirects-5daaf1/</loc></url>
<url><loc>https://acme.example/errors/acme/net/too-many-redirects-569c82/</loc></url>
<url><loc>https://acme.example/errors/acme/net/e-refused/</loc><lastmod>2026-09-12</lastmod></url>
<url><loc>https://acme.example/errors/acme/net/certificate-for-host-has-expired/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/invalid-size-for-s-s/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/the-pool-is-closed-272802/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/cannot-evict-from-the-cache/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/the-pool-is-closed-6ceeab/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/timeout-must-not-be-negative-got-timeout/</loc></url>
<url><loc>https://acme.example/errors/acme/pool/cannot-grow-the-pool-to-connections/</loc></url>
<url><loc>https://acme.example/errors/your-name/your-library/err-timeout/</loc></url>
<url><loc>https://acme.example/errors/tags/</loc></url>
<url><loc>https://acme.example/errors/tags/network/</loc></url>
<url><loc>https://acme.example/errors/tags/timeout/</loc></url>
</urlset>
