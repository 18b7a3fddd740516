/*!
 * Sends a rating of a question's importance without leaving the page.
 */

const panel = document.getElementById( 'footpath-importance' );
const form = panel.querySelector( 'form' );
const buttons = Array.from( form.querySelectorAll( 'button' ) );
const status = form.querySelector( '[role=status]' );
const api = new mw.Api( { parameters: { errorformat: 'html', errorsuselocal: true, uselang: panel.lang } } );
// Each request waits for the one before, so that the last click is the one that counts.
let sending = Promise.resolve();

function show( rating ) {
	const focused = document.activeElement;
	buttons.forEach( ( button ) => {
		if ( !button.hasAttribute( 'aria-pressed' ) ) {
			// What remains is "Confirm" and "Withdraw".
			button.hidden = button.value !== '0' || !rating;
			return;
		}
		const pressed = +button.value === rating;
		button.setAttribute( 'aria-pressed', pressed );
		button.classList.toggle( 'cdx-button--action-progressive', pressed );
		button.classList.toggle( 'cdx-button--weight-primary', pressed );
	} );
	if ( focused && focused.hidden ) {
		form.querySelector( rating ? '[aria-pressed=true]' : 'button' ).focus();
	}
	status.classList.remove( 'footpath-importance-error' );
	status.textContent = mw.msg( rating ? 'footpath-demand-saved' : 'footpath-rating-withdrawn' );
}

function send( rating ) {
	const pageid = form.elements.pageid.value;
	return api.postWithToken( 'csrf', { action: 'footpathrateimportance', pageid, rating } ).then(
		() => show( rating ),
		( code, answer ) => {
			status.classList.add( 'footpath-importance-error' );
			status.textContent = api.getErrorMessage( answer ).text();
		}
	);
}

buttons.forEach( ( button ) => button.addEventListener( 'click', ( event ) => {
	const next = () => send( +button.value );
	event.preventDefault();
	sending = sending.then( next, next );
} ) );
