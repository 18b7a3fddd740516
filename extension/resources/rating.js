/*!
 * Sends a rating without leaving the page. lazy.js loads this once the form is scrolled to.
 */

function takeOver( form ) {
	const buttons = form.querySelectorAll( 'button' );
	const status = form.querySelector( '[role=status]' );
	const api = new mw.Api( { parameters: { errorformat: 'html', errorsuselocal: true, uselang: form.lang } } );
	// Each request waits for the one before, so that the last click is the one that counts.
	let sending = Promise.resolve();

	function show( rating ) {
		buttons.forEach( ( button ) => {
			if ( button.value !== '0' ) {
				const pressed = +button.value === rating;
				button.setAttribute( 'aria-pressed', pressed );
				button.classList.toggle( 'cdx-button--action-progressive', pressed );
				button.classList.toggle( 'cdx-button--weight-primary', pressed );
				return;
			}
			if ( !rating && document.activeElement === button ) {
				buttons[ 0 ].focus();
			}
			button.style.display = rating ? '' : 'none';
		} );
		status.className = '';
		status.textContent = mw.msg( rating ? 'footpath-rating-saved' : 'footpath-rating-withdrawn' );
	}

	function send( rating ) {
		return api.postWithToken( 'csrf', { action: 'footpathrate', pageid: form.elements.pageid.value, rating } ).then(
			() => show( rating ),
			( code, answer ) => {
				status.className = 'footpath-rating-error';
				status.textContent = api.getErrorMessage( answer ).text();
			}
		);
	}

	buttons.forEach( ( button ) => button.addEventListener( 'click', ( event ) => {
		const next = () => send( +button.value );
		event.preventDefault();
		sending = sending.then( next, next );
	} ) );
}

Array.from( document.querySelectorAll( 'form.footpath-rating' ) ).forEach( takeOver );
