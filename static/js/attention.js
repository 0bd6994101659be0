// "Your turn": in the tab's title, and for those who ask, a chime and a buzz.

let mine = false;
let audio;

export function preferred(name) {
  return document.querySelector(`[data-preference="${name}"]`)?.checked;
}

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.2, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.6);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
  navigator.vibrate?.([80, 60, 80]);
}

export function noticeTurn() {
  const now = Boolean(document.querySelector(".hand .lead"));
  document.title = `${now ? "Your turn · " : ""}${document.getElementById("name").textContent}`;
  if (now && !mine) {
    document.querySelector(".controls").scrollTop = 0;
    if (preferred("alerts")) chime();
  }
  mine = now;
}

for (const box of document.querySelectorAll("[data-preference]")) {
  const name = box.dataset.preference;
  box.checked = JSON.parse(localStorage.getItem(name) ?? box.checked);
  box.addEventListener("change", () => {
    localStorage.setItem(name, box.checked);
    if (name === "alerts" && box.checked) chime();
  });
}
