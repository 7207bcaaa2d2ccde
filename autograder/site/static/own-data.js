// The page where students try the course on a photo and a table of their own.

import { offerPhoto } from "./own-photo.js";
import { offerTable } from "./own-table.js";
import { part } from "./page.js";
import { startPython } from "./python.js";

const python = startPython("photo");
offerPhoto(part(document, "#own-photo"), python);
offerTable(part(document, "#own-table"), python);
