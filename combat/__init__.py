"""The live table: commands, undo, panels, the websocket, encounters and forecasts."""
