// Shows one of the page's ready-made pictures at a time.
"use strict";

const pages = [...document.querySelectorAll("template")];
const stage = document.querySelector("main");
const slider = document.querySelector("nav input");
let current = 0;

function show(page) {
    current = Math.max(0, Math.min(pages.length - 1, page));
    const { content, dataset } = pages[current];
    stage.replaceChildren(content.cloneNode(true));
    document.getElementById("explanation").textContent = dataset.explanation;
    document.querySelector("output").textContent = dataset.label;
    slider.value = current;
    history.replaceState(null, "", `#${dataset.step}`);
}

function showStepInAddress() {
    const step = location.hash.slice(1) || stage.dataset.step;
    show(pages.findIndex((page) => page.dataset.step === step));
}

const moves = {
    ArrowRight: 1, PageDown: 1, " ": 1, End: Infinity,
    ArrowLeft: -1, PageUp: -1, Home: -Infinity,
};

document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (event.key in moves && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        show(current + moves[event.key]);
    }
});
document.getElementById("back").addEventListener("click", () => show(current - 1));
document.getElementById("forward").addEventListener("click", () => show(current + 1));
slider.addEventListener("input", () => show(slider.valueAsNumber));
window.addEventListener("hashchange", showStepInAddress);
showStepInAddress();
