// The script of every page.

import "./local-links.js";
import "./copy.js";
import "./filter.js";
import "./lines.js";
import "./tabs.js";
import "./outline.js";
import "./search/field.js";
import "./search/values.js";
