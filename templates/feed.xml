<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ home_url }}</id>
<title>{{ title }}</title>
<subtitle>{{ strings.recently_changed }}</subtitle>
<author><name>{{ title }}</name></author>
<link href="{{ home_url }}"/>
<link rel="self" href="{{ url }}"/>
<updated>{{ updated }}</updated>
{%- for item in items %}
<entry>
<id>{{ home_url }}#{{ item.id }}</id>
<title>{{ item.preview.title }}</title>
<link href="{{ item.url }}"/>
<updated>{{ item.updated }}</updated>
<summary>{{ item.preview.description }}</summary>
</entry>
{%- endfor %}
</feed>
