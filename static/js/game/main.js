// The game page works as plain forms and links. These modules make it live.

import "./attention.js";
import "./board.js";
import { connect } from "./connection.js";
import "./controls.js";
import { announceFrame } from "./frames.js";
import "./forms.js";
import "./notepad.js";
import "./notes.js";

announceFrame();
connect();
