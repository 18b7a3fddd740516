// Loads the module that an element names, once the element is scrolled to.

/* global $ */

$( () => {
	const elements = document.querySelectorAll( '[data-footpath-module]' );
	if ( window.IntersectionObserver ) {
		elements.forEach( ( element ) => new IntersectionObserver( ( changes ) => {
			if ( changes.some( ( change ) => change.isIntersecting ) ) {
				mw.loader.load( element.dataset.footpathModule );
			}
		} ).observe( element ) );
	}
} );
