<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use HtmlArmor;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Demand\DemandFormatter;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** One page's suggestions as a form, the same on Special:FilePages, under the page and in the API's answer. */
class FormRenderer {

	private readonly DemandFormatter $words;

	public function __construct( private readonly IContextSource $context, private readonly LinkRenderer $links ) {
		$this->words = new DemandFormatter( $context->msg( ... ) );
	}

	/**
	 * @param string $news HTML
	 * @param string $choices HTML
	 */
	public function form( int $pageId, string $news, string $choices, string $subPage = '' ): string {
		$place = $this->context->getTitle()->isSpecial( 'FilePages' )
			? $this->context->getRequest()->getValues( 'offset', 'dir', 'limit' )
			: [];
		return Html::rawElement(
			'form',
			[
				'class' => 'footpath-filing',
				'method' => 'post',
				'action' => SpecialPage::getTitleFor( 'FilePages', $subPage ?: false )->getLocalURL( $place ),
			],
			Html::hidden( 'pageid', $pageId )
				. Html::hidden( 'wpEditToken', $this->context->getCsrfTokenSet()->getToken()->toString() )
				. "<div class=\"footpath-filing-news\" role=\"status\" tabindex=\"-1\">$news</div>"
				. "<div class=\"footpath-filing-choices\">$choices</div>"
		);
	}

	public function choices( ?Suggestion $suggestion ): string {
		if ( !$suggestion ) {
			return '';
		}
		$misfiled = $suggestion->misfiled;
		$html = Html::hidden( 'misfiled', $misfiled );
		$html .= $misfiled === ''
			? self::row( htmlspecialchars( $this->words->phrase( 'footpath-filing-uncategorised' ) ), '' )
			: self::row(
				$this->context->msg( 'footpath-filing-misfiled' )->rawParams( $this->category( $misfiled ) )->escaped(),
				$this->button( Decision::Reject, $suggestion->names(), 'keep', $misfiled )
			);
		foreach ( $suggestion->categories as [ $name, $probability ] ) {
			// Nothing that a classifier says is certain.
			$percent = (string)max( 1, min( 99, round( 100 * $probability ) ) );
			$html .= self::row(
				'<b>' . $this->category( $name ) . '</b> '
					. Html::element( 'small', [], $this->words->phrase( 'footpath-filing-sureness', $percent ) ),
				$this->button( Decision::Accept, [ $name ], $misfiled === '' ? 'add' : 'move', $name )
					. $this->button( Decision::Reject, [ $name ], 'reject', $name )
			);
		}
		return $html;
	}

	public function news( Verdict $verdict, Outcome $outcome ): string {
		$names = $this->context->getLanguage()->commaList( array_map( $this->category( ... ), $verdict->categories ) );
		$text = $this->context->msg( "footpath-filing-done-$outcome->value" )
			->rawParams( $names, $verdict->misfiled === '' ? '' : $this->category( $verdict->misfiled ) )->escaped();
		return self::row( $text, match ( $outcome ) {
			Outcome::Rejected => $this->undoButton( $verdict->categories ),
			Outcome::Restored => '',
			default => Html::element(
				'a',
				[ 'href' => wfAppendQuery( wfScript(), [ 'curid' => $verdict->pageId, 'diff' => 'cur' ] ) ],
				$this->words->phrase( 'footpath-filing-diff' )
			),
		} );
	}

	public function refusal( Refusal $refusal ): string {
		$editor = $refusal->editor === null
			? $this->context->msg( 'rev-deleted-user' )->escaped()
			: Html::element( 'bdi', [], $refusal->editor );
		$time = $this->context->getLanguage()->userTimeAndDate( $refusal->time, $this->context->getUser() );
		$text = $this->context->msg( 'footpath-filing-refusal' )
			->rawParams( $this->category( $refusal->category ), $editor )->plaintextParams( $time )->escaped();
		return self::row( $text, $this->undoButton( [ $refusal->category ] ) );
	}

	/** @param string[] $categories */
	private function undoButton( array $categories ): string {
		$names = $this->context->getLanguage()->commaList( $categories );
		return $this->button( Decision::Undo, $categories, 'undo', $names );
	}

	/**
	 * @param string[] $categories
	 * @param string $subject What tells it from the other buttons of the same label
	 */
	private function button( Decision $decision, array $categories, string $key, string $subject ): string {
		$label = $this->words->phrase( "footpath-filing-$key" );
		return FilingCommand::isOpenTo( $this->context->getUser() ) ? SubmitButton::html( [
			'class' => $decision === Decision::Accept ? [ 'cdx-button--action-progressive' ] : [],
			'name' => $decision->value,
			'value' => implode( '|', $categories ),
			'aria-label' => $label . $this->words->phrase( 'colon-separator' ) . $subject,
		], $label ) : '';
	}

	/** A category has members to show even without a page of its own, so its link is never red. */
	private function category( string $name ): string {
		$label = new HtmlArmor( Html::element( 'bdi', [], $name ) );
		return $this->links->makePreloadedLink( Title::makeTitle( NS_CATEGORY, $name ), $label );
	}

	private static function row( string $text, string $actions ): string {
		return "<div class=\"footpath-filing-row\"><span>$text</span>$actions</div>";
	}
}
