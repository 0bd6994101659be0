import { applyFrame } from "./board.js";
import { stayLive } from "./socket.js";

stayLive(applyFrame);
